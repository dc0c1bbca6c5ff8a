aclsim: 1
name: atlas-310
base: atlas-310p
memory: 8GiB
has_capture: 0
cube_cores: 2
vector_cores: 0
