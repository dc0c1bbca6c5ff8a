# A made-up capture: it has recorded times and an unexplained delay.
aclsim: 1
device: ideal
origin: profile
streams: [s]
threads:
  main:
    - launch: {stream: s, name: first, duration: 50us, recorded: [0, 50000]}
    - launch: {stream: s, name: second, duration: 100us, delay: 5us, recorded: [60000, 160000]}
