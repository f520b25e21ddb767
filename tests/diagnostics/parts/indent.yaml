cave:
  depth: 1
 dark: true
