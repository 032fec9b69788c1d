import time

t = int(input())
if t > 1:
    time.sleep(1000)  # hangs whenever a second case follows the first
print("Case #1: No")
