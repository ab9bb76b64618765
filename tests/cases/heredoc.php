<p>It's a page</p>
<!-- remark -->
<?php
$a = <<<'END'
  // text
  END;
// remark
?>
// text
