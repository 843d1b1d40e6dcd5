a

a matches 1[01]{1,99999}
