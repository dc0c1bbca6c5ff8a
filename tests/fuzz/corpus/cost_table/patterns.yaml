aclsim: 1
kernels: {"mat[a-z]*": 2ms, "a?d": 5us}
models: {"*": 1.5ms}
