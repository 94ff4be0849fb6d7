services:
  db: {image: postgres}
