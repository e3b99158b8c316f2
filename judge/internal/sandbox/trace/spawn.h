#include <linux/filter.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

enum { SPAWN_LIMITS = 9 };

struct spawn {
	int stdio[3];
	int executable; /* a descriptor, or -1 to run argv[0] */
	int ruleset;    /* Landlock's, or -1 */
	char *folder;
	char **argv;
	char **envp;
	mode_t umask;
	struct {
		int resource;
		uint64_t value;
	} limits[SPAWN_LIMITS];
	struct sock_filter *filter;
	unsigned short filter_length;
	unsigned short self_slot;
	uint64_t token;

	pid_t child; /* set as soon as it lives */

	/* Set if the program could not be started. */
	const char *failed_step;
	int failed_errno;
};

pid_t arbitru_spawn(struct spawn *s);
void arbitru_reset_signals(void);
