/* Runs code that may crash or never end in a silent child process. */
#ifndef LATHE_CHILD_H
#define LATHE_CHILD_H

typedef enum { CHILD_RETURNED, CHILD_FAILED, CHILD_TIMED_OUT } ChildEnd;

/* `work` may be started more than once. */
ChildEnd run_in_subprocess(void (*work)(void *data), void *data);

#endif
