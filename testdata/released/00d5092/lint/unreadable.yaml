kind: Composition
spec: [
