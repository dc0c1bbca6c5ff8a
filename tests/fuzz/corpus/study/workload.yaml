aclsim: 1
variants:
  larger: [resize: {from: 64, to: 128, everywhere: true}]
  narrower: [dtype: {tasks: {type: MatMul}, to: int8}]
  peak: [reach_peak: all]
  gear: [gear: {model: m, batch: 4}]
