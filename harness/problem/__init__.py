"""What a problem is, and the ways in which users describe one."""
