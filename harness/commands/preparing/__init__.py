"""What many commands do first: select the problem, and settle how programs are built."""
