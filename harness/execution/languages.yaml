# Every language, with Baekjoon's flags and allowances. docs/internals.md explains the keys.
c:
  title: C
  extensions: [.c]
  aliases: [c11]
  tools: {cc: [gcc, cc, clang]}
  install: install gcc (on Debian or Ubuntu, `apt install gcc`)
  file: Main.c
  standards: [gnu11]
  static_libraries: [libc.a]
  sanitizable: true
  build:
    - ["{cc}", -O2, -Wall, "{standard}", -DONLINE_JUDGE, -DBOJ, "{flags}", -c, Main.c, -o, Main.o]
    - ["{cc}", Main.o, -o, Main, "{flags}", -lm, "{static}"]
  run: ["{dir}/Main"]
  warm: native
  default_cases: 20000
  audit_every: 512
  sample: "int main(void) { return 0; }"

cpp:
  title: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  aliases: [c++]
  tools: {cc: [g++, c++, clang++]}
  install: install g++ (on Debian or Ubuntu, `apt install g++`)
  file: Main.cpp
  standards: [gnu++23, gnu++20, gnu++17]
  static_libraries: [libc.a, libstdc++.a]
  sanitizable: true
  build:
    - ["{cc}", -O2, -Wall, "{standard}", -DONLINE_JUDGE, -DBOJ, "{flags}", -c, Main.cpp, -o, Main.o]
    - ["{cc}", Main.o, -o, Main, "{flags}", -lm, "{static}"]
  run: ["{dir}/Main"]
  warm: native
  default_cases: 20000
  audit_every: 512
  sample: "int main() {}"

python:
  title: Python
  extensions: [.py]
  aliases: [python3, py]
  tools: {python: [python3, "{ours}"]}
  locate: &python-locate [-I, -S, -c, "import sys; print(sys.executable, sys.base_prefix, sep='\\n')"]
  install: install Python 3
  file: Main.py
  build: &python-build
    - ["{python}", -I, -S, -W, ignore, -c, "compile(open('Main.py', 'rb').read(), 'Main.py', 'exec')"]
  run: &python-run ["{python}", -W, ignore, "{flags}", "{dir}/Main.py"]
  allowance: {time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_mb: 32}
  warm: python
  default_cases: 5000
  audit_every: 512
  sample: pass

pypy:
  title: PyPy
  aliases: [pypy3]
  tools: {python: [pypy3]}
  locate: *python-locate
  install: install PyPy (on Debian or Ubuntu, `apt install pypy3`)
  file: Main.py
  build: *python-build
  run: *python-run
  allowance: {time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_mb: 128}
  sample: pass

java:
  title: Java
  extensions: [.java]
  tools: {javac: [javac], java: [java]}
  install: install a JDK (on Debian or Ubuntu, `apt install default-jdk-headless`)
  file: Main.java
  build:
    - ["{javac}", -J-XX:TieredStopAtLevel=1, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, "-proc:none",
       -encoding, UTF-8, "{flags}", -d, classes, "{source}"]
  run: ["{java}", -Xss512m, "-Xmx{memory_mb}m", -XX:+UseSerialGC, -XX:-UsePerfData,
        -Dfile.encoding=UTF-8, -DONLINE_JUDGE=1, -DBOJ=1, -cp, "{dir}/classes", "{entry}"]
  allowance: &jvm-allowance {time_factor: 2, extra_seconds: 1, memory_factor: 2, extra_mb: 16}
  warm: java
  default_cases: 20000
  audit_every: 4096
  sample: "public class Main { public static void main(String[] args) {} }"

kotlin:
  title: Kotlin
  extensions: [.kt]
  tools: {kotlinc: [kotlinc], java: [java]}
  install: install kotlinc and a JDK (see kotlinlang.org)
  file: Main.kt
  build:
    # conda-forge's kotlinc finds itself through a variable, and builds inherit none.
    - [/bin/sh, -c, 'CONDA_PREFIX=$(dirname "$0")/.. exec "$0" "$@"', "{kotlinc}",
       -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, "{flags}", Main.kt, -include-runtime,
       -d, Main.jar]
  run: ["{java}", -Xss512m, "-Xmx{memory_mb}m", -XX:+UseSerialGC, -XX:-UsePerfData,
        -Dfile.encoding=UTF-8, -DONLINE_JUDGE=1, -DBOJ=1, -jar, "{dir}/Main.jar"]
  allowance: *jvm-allowance
  sample: "fun main(args: Array<String>) {}"

javascript:
  title: JavaScript
  extensions: [.js, .cjs]
  aliases: [node, nodejs, js]
  tools: {node: [node, nodejs]}
  locate: [-p, process.execPath]
  install: install Node.js (on Debian or Ubuntu, `apt install nodejs`)
  file: Main.js
  build:
    - ["{node}", --check, Main.js]
  run: ["{node}", --stack-size=65536, "{flags}", "{dir}/Main.js"]
  allowance: {time_factor: 3, extra_seconds: 2, memory_factor: 2}
  warm: node
  default_cases: 8000
  audit_every: 2048
  sample: ";"

rust:
  title: Rust
  extensions: [.rs]
  aliases: [rust2021]
  tools: {rustc: [rustc]}
  locate: [--print, sysroot]
  install: install Rust (see rustup.rs)
  file: Main.rs
  build:
    - ["{rustc}", --edition, "2021", -O, "{flags}", Main.rs, -o, Main]
  run: ["{dir}/Main"]
  allowance: {extra_mb: 16}
  sample: "fn main() {}"

go:
  title: Go
  extensions: [.go]
  aliases: [golang]
  tools: {go: [go]}
  locate: [env, GOROOT]
  install: install Go (on Debian or Ubuntu, `apt install golang-go`)
  file: Main.go
  build:
    - ["{go}", build, "{flags}", -o, Main, Main.go]
  run: ["{dir}/Main"]
  allowance: {extra_seconds: 2, extra_mb: 512}
  sample: "package main\nfunc main() {}"

executable:
  title: executable
  aliases: [exe, binary]
  file: Main
  run: ["{dir}/Main"]
