format: 1
interactive: true
