//! A report's content, apart from any format. All its strings are plain text: formats escape them.

/// A titled run of blocks.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    /// What the report is about.
    pub title: String,
    /// Its content.
    pub blocks: Vec<Block>,
}

/// A piece of a document.
#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    /// The main finding, which stands out.
    Lead(String),
    /// The title of a section.
    Heading(String),
    /// A paragraph.
    Text(String),
    /// Labelled values.
    Facts(Vec<(String, String)>),
    /// Bullet points.
    List(Vec<String>),
    /// Rows and columns.
    Table(Table),
    /// A small chart for plain text. A page has the report's figures instead.
    Sketch(Sketch),
}

/// A row of upright bars, some with a mark.
#[derive(Debug, Clone, PartialEq)]
pub struct Sketch {
    /// What the bars are, and their heights.
    pub bars: (String, Vec<f64>),
    /// What the marks are, and the height of each bar's.
    pub marks: (String, Vec<Option<f64>>),
    /// The names of the first bar and the last.
    pub ends: [String; 2],
}

/// Rows and columns. A column with numbers is aligned to the right.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// The name of each column.
    pub header: Vec<String>,
    /// A cell per column in each.
    pub rows: Vec<Vec<Cell>>,
    /// A last row that stays last.
    pub total: Option<Vec<Cell>>,
}

/// One value in a table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    /// What a person reads.
    pub text: String,
    /// What a spreadsheet gets and a page sorts by, if it is a number.
    pub value: Option<f64>,
}

impl Document {
    /// An empty document.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// Adds a block at the end.
    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    /// Adds a block under a heading, unless it is an empty list or table.
    pub fn section(&mut self, title: &str, block: Block) {
        match &block {
            Block::List(items) if items.is_empty() => {}
            Block::Table(table) if table.rows.is_empty() => {}
            _ => self.blocks.extend([Block::Heading(title.into()), block]),
        }
    }
}

impl Table {
    /// A table with no total.
    pub fn new(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self {
            header: header.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
            total: None,
        }
    }

    /// The rows, then the total.
    pub fn all_rows(&self) -> impl Iterator<Item = &Vec<Cell>> {
        self.rows.iter().chain(&self.total)
    }

    /// Whether the column at `index` holds numbers.
    pub fn is_numeric(&self, index: usize) -> bool {
        self.all_rows().any(|row| row.get(index).is_some_and(|cell| cell.value.is_some()))
    }
}

impl Cell {
    /// A number, written by `write`, which is usually one of [`super::number`].
    pub fn number(value: f64, write: impl FnOnce(f64) -> String) -> Self {
        Self { text: write(value), value: Some(value) }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, value: None }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::number(count as f64, super::number::whole)
    }
}
