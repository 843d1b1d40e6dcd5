"""Reading, screening and rewriting a Java program's class files for its warm server."""
