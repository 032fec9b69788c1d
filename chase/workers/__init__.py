"""Run functions in worker processes, under limits on time and memory. Nothing here knows of games or clingo.

clingo can hang or crash in a way that no exception reports, so it only ever runs in a process that can be
killed. A piece of work takes these steps:

1. A caller submits a job to a backend: a Pool of local workers (pool.py) or a Dask cluster (cluster.py).
   A job is a function that runs on a thread and makes one or more calls into a worker.
2. For each call, the job takes an idle worker process or starts one, and sends it a task (process.py).
3. The worker runs the task, and exits if the task passes a limit or the parent is gone (child.py).
4. If the worker dies, its exit status becomes an error that names the cause (exit_status.py).

feed.py reads input ahead on a thread, so that slow input does not hold up finished results.
Start reading at pool.Pool.
"""
