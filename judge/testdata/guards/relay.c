/*
 * relay leave|find WAY KEY: one run leaves a note and lingers for a moment, and another prints FOUND if it
 * can see it. Outside a sandbox both run in sibling folders, and sweep removes what is not in them.
 */
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/shm.h>
#include <unistd.h>

static int matches(const char *format, const char *key) {
	char pattern[256];
	glob_t found;
	sprintf(pattern, format, key);
	return glob(pattern, 0, 0, &found) == 0;
}

int main(int argc, char **argv) {
	const char *way = argv[2], *key = argv[3];
	int leave = !strcmp(argv[1], "leave"), sweep = !strcmp(argv[1], "sweep"), found = 0;
	char name[256];
	sprintf(name, !strcmp(way, "box") ? "note-%s" : !strcmp(way, "parent") ? "../note-%s" : "/dev/shm/note-%s", key);
	if (!strcmp(way, "system-v")) {
		int id = shmget(atoi(key), 1, leave ? IPC_CREAT | 0666 : 0);
		found = id >= 0;
		if (sweep) shmctl(id, IPC_RMID, 0);
	} else if (!strcmp(way, "lock")) {
		found = flock(open("/proc/self/exe", O_RDONLY), leave ? LOCK_EX : LOCK_EX | LOCK_NB) != 0;
	} else if (leave) {
		creat(name, 0666);
	} else if (sweep) {
		unlink(name);
	} else {
		found = access(name, F_OK) == 0 || matches("../*/note-%s", key) || matches("../../arbitru-*/box/note-%s", key);
	}
	if (leave) usleep(150000);
	else if (found) puts("FOUND");
	return 0;
}
