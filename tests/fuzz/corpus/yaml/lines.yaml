a: &x
  - launch: {s: "b c", r: [x, -1, null]}
  - {k: v}
  - w: 1us
b: |
  - t: u
c: *x
