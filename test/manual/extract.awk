# Turns the C++ samples of Markdown files into one program. A sample's types go into a namespace, and its
# statements into a function that main calls. A sample that names Thrust needs WITH_THRUST. A comment
# `// name: 1, 2, 3` after a statement is checked.

BEGIN { print "#include \"given.h\"" }

function place() { return "#line " FNR " \"" FILENAME "\"\n" }

/^ *```cpp$/ {
  inside = 1
  indent = index($0, "`")
  types = statements = ""
  next
}

inside && /^ *```$/ {
  inside = 0
  name = "sample_" ++count
  condition = (types statements) ~ /thrust::/ ? "WITH_THRUST" : "1"
  print "#if " condition
  # Specialisations cannot stand in a namespace.
  if (types ~ /template <>/) {
    printf "%s", types
    types = ""
  }
  printf "namespace %s {\n%svoid run() {\n%s}\n}\n#endif\n", name, types, statements
  calls = calls "#if " condition "\n  " name "::run();\n#endif\n"
}

inside {
  line = substr($0, indent)
  if (line ~ /^#include/) next
  if (line ~ /^(struct|template) /) in_type = 1
  if (match(line, /\/\/ [a-z_]+: [0-9, ]+$/)) {
    split(substr(line, RSTART + 3), claim, ":")
    line = substr(line, 1, RSTART - 1) "expect(" claim[1] ", {" claim[2] "}, \"" FILENAME ":" FNR "\");"
  }
  if (in_type) types = types place() line "\n"
  else statements = statements place() line "\n"
  if (line ~ /^(struct .*)?};$/) in_type = 0
}

END { printf "int main() {\n%s  return %d;\n}\n", calls, count == 0 }
