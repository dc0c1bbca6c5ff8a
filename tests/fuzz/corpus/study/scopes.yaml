aclsim: 1
variants:
  op: [scale: {tasks: {op: "aten::*", module: Linear, source: main.py, range: decode}, by: 2}]
  chain: [set: {tasks: {chain: "a,b"}, add: 1us}]
  mistyped: [remove: MatMull]
