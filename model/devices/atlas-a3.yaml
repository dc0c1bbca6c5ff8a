aclsim: 1
name: atlas-a3
base: atlas-a2
devices: 16
