SELECT 'it\'s';
-- one
SELECT 'say \'hi\'';
-- two
SELECT E'a\' b', 'C:\', 'D:\\';
-- three
