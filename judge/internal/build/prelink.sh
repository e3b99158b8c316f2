# Links, once, the part of the C and C++ libraries that every program with <iostream> needs. The arguments are the
# compiler and its flags. A linker spends its time on thousands of small sections; here they become a few large ones.
set -e
cat >sections.ld <<'END'
SECTIONS {
  .text 0 : { *(.text .text.*) }
  .rodata 0 : { *(.rodata .rodata._Z*) }
  .data.rel.ro 0 : { *(.data.rel.ro .data.rel.ro.*) }
  .data 0 : { *(.data .data.*) }
  .bss 0 : { *(.bss .bss.*) }
  .gcc_except_table 0 : { *(.gcc_except_table .gcc_except_table.*) }
}
END
# The start files define these two. Under another name, they draw no second definition out of the C library.
handle=__dso_handle relocate=_dl_relocate_static_pie
"$@" -r -nostdlib -fuse-ld=bfd -fno-lto -fno-use-linker-plugin -o runtime.o \
	-Wl,-T,sections.ld,--force-group-allocation,--strip-debug,--wrap=$handle,--wrap=$relocate \
	-Wl,-u,__libc_start_main,-u,_ZNSt8ios_base4InitC1Ev \
	-Wl,--start-group -lstdc++ -lm -lgcc -lgcc_eh -lc -Wl,--end-group
"$("$1" -print-prog-name=objcopy)" runtime.o \
	--redefine-sym __wrap_$handle=$handle --redefine-sym __wrap_$relocate=$relocate
rm sections.ld
