def drum(n):
    if n == 1:
        print(1, end=" ")
        return
    print(n, end=" ")
    drum(n // 2)
    print(n, end=" ")
