cave:
	depth: 1
