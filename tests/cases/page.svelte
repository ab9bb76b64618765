<script>
  // remark
  let a = "<!--";
</script>
// text
