# Every language, less what judges.yaml adds. docs/internals.md explains the keys.
c:
  title: C
  extensions: [.c]
  aliases: [c11]
  tools: {cc: [gcc, cc, clang]}
  tool_variable: CC
  header_variable: C_INCLUDE_PATH
  install: install gcc (on Debian or Ubuntu, `apt install gcc`)
  file: Main.c
  static_libraries: [libc.a]
  sanitizable: true
  standards: {gnu23: [-std=gnu2x]}
  older_standards:
    # From version 14, GCC refuses implicit `int`, undeclared functions and mixed-up pointers.
    gnu11 with -fpermissive: [-std=gnu11, -fpermissive]
    gnu89: [-std=gnu89]
  standard_options: [-std=, --std, -ansi]
  build:
    - ["{cc}", -O2, -Wall, "{standard}", "{build_flags}", "{flags}", "{one_object}",
       "{source}", "{others}", -MD, -o, Main.o]
    - ["{cc}", Main.o, -o, Main, "{flags}", -lm, "{threads}", "{static}", "{stack}", "-Wl,-t"]
  run: ["{dir}/Main"]
  warm: native
  default_cases: 30000
  audit_every: 2048
  sample: "int main(void) { return 0; }"

cpp:
  title: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  aliases: [c++]
  tools: {cc: [g++, c++, clang++]}
  tool_variable: CXX
  header_variable: CPLUS_INCLUDE_PATH
  install: install g++ (on Debian or Ubuntu, `apt install g++`)
  file: Main.cpp
  static_libraries: [libc.a, libstdc++.a]
  sanitizable: true
  standards: {gnu++23: [-std=gnu++23], gnu++26: [-std=gnu++26]}
  # Each takes names that older programs use: `next` in 11, `size` in 17, `print` in 23.
  older_standards:
    gnu++20: [-std=gnu++20]
    gnu++17: [-std=gnu++17]
    gnu++14: [-std=gnu++14]
    gnu++11: [-std=gnu++11]
    gnu++98: [-std=gnu++98]
  standard_options: [-std=, --std, -ansi]
  build:
    - ["{cc}", -O2, -Wall, "{standard}", "{build_flags}", "{flags}", "{one_object}",
       "{source}", "{others}", -MD, -o, Main.o]
    - ["{cc}", Main.o, -o, Main, "{flags}", -lm, "{threads}", "{static}", "{stack}", "-Wl,-t"]
  run: ["{dir}/Main"]
  warm: native
  default_cases: 30000
  audit_every: 2048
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
    - ["{python}", -I, -S, -W, ignore, -c,
       "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')", "{source}"]
  run: &python-run ["{python}", -W, ignore, "{run_flags}", "{flags}", "{dir}/{source}"]
  warm: python
  default_cases: 20000
  audit_every: 2048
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
  warm: python
  default_cases: 10000
  audit_every: 2048
  sample: pass

python2:
  title: Python 2
  aliases: [py2]
  tools: {python: [python2, python2.7, pypy2]}
  locate: [-E, -S, -c, "import sys; print(sys.executable + '\\n' + sys.prefix)"]
  install: install it, or give --lang python if the program is also Python 3
  file: Main.py
  build:
    - ["{python}", -E, -S, -c,
       "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')", "{source}"]
  run: *python-run
  sample: pass

java:
  title: Java
  extensions: [.java]
  tools: {javac: [javac], java: [java]}
  install: install a JDK (on Debian or Ubuntu, `apt install default-jdk-headless`)
  file: Main.java
  standards: {this JDK's Java: []}
  older_standards: {Java 11: [--release, "11"], Java 8: [--release, "8"]}
  standard_options: [--release, -source, --source, -target, --target]
  build:
    - ["{javac}", -J-XX:TieredStopAtLevel=1, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, "-proc:none",
       -encoding, UTF-8, "{standard}", "{build_flags}", "{flags}", -sourcepath, "{here}",
       -d, classes, "{source}", "{others}"]
  run: ["{java}", "{run_flags}", "{preview}", "-Xmx{memory_mb}m", -XX:+UseSerialGC,
        -XX:-UsePerfData, -Dfile.encoding=UTF-8, -cp, "{dir}/classes", "{entry}"]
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
       -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, "{build_flags}", "{flags}", "{source}",
       "{others}", -include-runtime, -d, Main.jar]
  run: ["{java}", "{run_flags}", "-Xmx{memory_mb}m", -XX:+UseSerialGC, -XX:-UsePerfData,
        -Dfile.encoding=UTF-8, -jar, "{dir}/Main.jar"]
  sample: "fun main(args: Array<String>) {}"

javascript:
  title: JavaScript
  extensions: [.js, .cjs, .mjs]
  aliases: [node, nodejs, js]
  tools: {node: [node, nodejs]}
  locate: [-p, process.execPath]
  install: install Node.js (on Debian or Ubuntu, `apt install nodejs`)
  file: Main.js
  # From versions 20.19 and 22.7, Node finds out by itself that a file is a module.
  standards: {CommonJS: [], an ES module: [--experimental-default-type=module]}
  build:
    - ["{node}", "{standard}", --check, "{source}"]
  run: ["{node}", --stack-size=65536, "{standard}", "{run_flags}", "{flags}", "{dir}/{source}"]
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
  standards: {Rust 2021: [--edition, "2021"], Rust 2024: [--edition, "2024"]}
  older_standards: {Rust 2018: [--edition, "2018"], Rust 2015: [--edition, "2015"]}
  standard_options: [--edition]
  build:
    # Unlike -O, this option may be given again by the user.
    - ["{rustc}", "{standard}", -Copt-level=3, "{build_flags}", "{flags}",
       "--emit=link,dep-info", "{source}", -o, Main]
  run: ["{dir}/Main"]
  warm: rust
  default_cases: 20000
  audit_every: 2048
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
    - ["{go}", build, "{build_flags}", "{flags}", -o, Main, "{source}", "{others}"]
  run: ["{dir}/Main"]
  sample: "package main\nfunc main() {}"

executable:
  title: executable
  aliases: [exe, binary]
  file: Main
  run: ["{dir}/Main"]

# A folder with a `run` script, or a `build` script that makes one, as in ICPC packages.
scripts:
  title: script
  install: check what its `build` script needs
  file: run
  build:
    - [/bin/sh, -c, 'cd "$0" && if test -f build; then ./build; fi && test -f run', "{here}"]
  run: ["{dir}/{here}/run"]
  sample: "#!/bin/sh"
