a: !room 1
