"""The processes that run programs. They see nothing of ojstress outside this folder."""
