h path

1 <= h <= 30
path matches [LR]{0,h}
