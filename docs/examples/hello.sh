# krt deploy hello hello.sh && krt invoke hello '{"name": "Ada"}'

handler() {
  local name=world pattern='"name" *: *"([^"\]*)"'
  [[ $1 =~ $pattern ]] && name=${BASH_REMATCH[1]}
  echo "{\"greeting\": \"Hello, $name!\"}"
}
