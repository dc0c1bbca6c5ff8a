aclsim: 1
name: atlas-a2
base: ideal
timestamp_hz: 50000000
