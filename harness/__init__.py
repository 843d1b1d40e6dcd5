"""The engine of ojstress. It knows no problem."""
