// Every export here is an export of the kernel.
