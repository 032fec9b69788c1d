% A one-way ring, 1-2-3-4, with a short cut from 2 to 4. Bob starts one step ahead of Alice.
node(1..4).
edge(1,2). edge(2,3). edge(3,4). edge(4,1).
edge(2,4).
start(bob,2). start(alice,1).
