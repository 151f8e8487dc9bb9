# Writes JUnit to the file $1, from arguments such as `loads` (passed), `saves=skip` and `saves=broken` (failed).
file=$1; shift
mkdir -p "$(dirname "$file")"
{
  echo '<testsuite>'
  for one in "$@"; do case $one in
    *=skip) echo "<testcase name='${one%%=*}'><skipped/></testcase>" ;;
    *=*) echo "<testcase name='${one%%=*}' time='0.001'><failure message='${one#*=}'/></testcase>" ;;
    *) echo "<testcase name='$one' time='0.001'/>" ;;
  esac; done
  echo '</testsuite>'
} > "$file"
