// Runs a program, and kills it as its main thread is about to make its Nth change to a file or
// folder. The status is the program's, or 137 if it was killed.
//
//     killer N PROGRAM ARGUMENT...
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { AT_A_CALL = SIGTRAP | 0x80, CANNOT_TRACE = 125 };

static bool is_file(pid_t child, uint64_t descriptor)
{
    char path[64];
    struct stat status;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", child, (int)descriptor);
    return descriptor > STDERR_FILENO && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_changing(pid_t child)
{
    struct __ptrace_syscall_info call = {0};
    ptrace(PTRACE_GET_SYSCALL_INFO, child, sizeof call, &call);
    if (call.op != PTRACE_SYSCALL_INFO_ENTRY)
        return false;
    switch (call.entry.nr) {
    case SYS_openat: return call.entry.args[2] & (O_CREAT | O_TRUNC);
    case SYS_write:
    case SYS_writev:
    case SYS_pwrite64:
    case SYS_ftruncate:
    case SYS_fsync: return is_file(child, call.entry.args[0]);
#ifdef SYS_mkdir
    case SYS_mkdir:
    case SYS_rename:
    case SYS_unlink:
#endif
    case SYS_mkdirat:
    case SYS_renameat:
    case SYS_renameat2:
    case SYS_linkat:
    case SYS_unlinkat: return true;
    default: return false;
    }
}

int main(int count, char **words)
{
    if (count < 3)
        return 2;
    long left = strtol(words[1], NULL, 10);
    pid_t child = fork();
    if (child == 0) {
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0)
            execvp(words[2], words + 2);
        perror("killer");
        _exit(CANNOT_TRACE);
    }
    int status = 0;
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
        long signal = WSTOPSIG(status);
        if (signal == SIGTRAP) // after an exec
            ptrace(PTRACE_SETOPTIONS, child, NULL,
                   (long)(PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL));
        if (signal == AT_A_CALL && is_changing(child) && --left == 0)
            kill(child, SIGKILL);
        ptrace(PTRACE_SYSCALL, child, NULL, signal == SIGTRAP || signal == AT_A_CALL ? 0 : signal);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
