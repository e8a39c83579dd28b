models:
  - name: int_c_includes
    description: >
      One row per `#include` and file that it may mean. There are several where the include path
      would decide, and no build file gives it.
  - name: int_c_verdicts
    description: One row per `#include` that leads into the repository, for `int_specifiers_unlinked`.
  - name: int_c_files_seen
    description: One row per file and header that it includes, directly or through others.
  - name: int_c_rivals
    description: >
      One row per macro, and per declaration whose name another header declares too. Which of them
      a file means depends on what it includes.
  - name: int_c_unseen
    description: One row per file and rival that it names but does not include.
  - name: int_c_linkages
    description: >
      One row per prototype or linkable definition, with a key for its name in its class or
      namespace.
  - name: int_c_prototypes
    description: >
      One row per prototype and definition that the linker would bind it to. The definition is null
      where the repository has none.
  - name: int_c_typedefs
    description: One row per typedef, with the class or library type that it comes down to.
  - name: int_c_descriptions
    description: One row per definition whose prototype has a doc comment, or is not public.
