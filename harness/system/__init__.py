"""Files, folders and processes of the machine that ojstress runs on."""
