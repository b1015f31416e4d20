#include "tests/real/remote.h"

#include "tests/support/give_up.h"
#include "tests/support/needs.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <unistd.h>

void remote_needs(void)
{
    needs_programs(ARGS("ssh", "ssh-keygen", "sshd"));
    if (geteuid() == 0)
        needs_programs(ARGS("setpriv"));
    /* The loader complains of a library that it cannot find. */
    FILE *probe = popen("LD_PRELOAD=libnss_wrapper.so env true 2>&1", "r");
    must(probe != NULL, "popen");
    const bool found = fgetc(probe) == EOF;
    pclose(probe);
    if (!found)
        needs_skip_without("libnss-wrapper");
}

void remote_set_up(void)
{
    struct process script = process_run(&(struct launch){
        .program = "sh",
        .args = ARGS(scratch_source_path("tests/real/remote.sh"), needs_path_of("sshd"))});
    if (script.status != 0)
        give_up("cannot set up the remote host: %s", script.err.data);
    process_free(&script);
}
