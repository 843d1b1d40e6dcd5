# Left to nnnnn.py: L is n times the number of digits of some n.
L

L matches 0|[1-9][0-9]{0,999999}
