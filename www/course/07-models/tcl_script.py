from tcl import commands, run, variables

run("set n 4")
run("set twice {incr n; incr n}")
run("eval $twice")

def repeat(times, body):
    for _ in range(int(times)):
        run(body)

commands["repeat"] = repeat
run("repeat 3 $twice; puts $n")
