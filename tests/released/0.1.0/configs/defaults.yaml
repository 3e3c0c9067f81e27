# Four methods with no parameters. For a real set: --set 'data={name: MUTAG}'
data: {use: sbm, graphs: 60}
methods: {frame: frame, ss-frame: ss-frame, mlg: mlg, fgw: fgw}
tasks: [{use: classify}]
