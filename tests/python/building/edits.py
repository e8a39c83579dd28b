"""Seeded random changes to a repository, of the kinds that people make."""

import random
import re
from contextlib import suppress

from building.parts import parts_of, subject_of
from support import commit, git, write_files

MOST_DRAWS = 1000


class DoesNotApply(Exception):
    """The repository offers nothing for this change to work on."""


class Editor:
    """Each change is a method that takes a subject and says what it did."""

    def __init__(self, root, seed):
        self.root, self.chance = root, random.Random(seed)
        paths = filter(subject_of, git(root, "ls-files").splitlines())
        self.originals = {path: (root / path).read_bytes() for path in paths}
        self.files = dict(self.originals)

    def change(self, subject, changes):
        """Make one of `changes`, drawing again until some file differs."""
        before = dict(self.files)
        for _ in range(MOST_DRAWS):
            with suppress(DoesNotApply):
                said = self.pick(changes)(self, subject)
            if self.files != before:
                break
        else:
            raise AssertionError(f"no change applies to {subject}")
        for path in before.keys() - self.files.keys():
            (self.root / path).unlink()
        write_files(self.root, dict(self.files.items() - before.items()))
        return said

    def commit(self):
        commit(self.root)
        tag = f"v{git(self.root, 'rev-list', '--count', 'HEAD')}"
        git(self.root, "tag", tag)
        return f"commit, and tag it {tag}"

    def add_part(self, subject):
        """A copy that keeps its name overloads, overrides or shadows something."""
        path, part = self.part(subject)
        content, other = self.part_like(path, part)
        added = content[other.span]
        if other.names and self.chance.random() < 0.5:
            name = content[other.names[0]]
            added = added.replace(name, self.name_like(path, name), 1)
        line = self.files[path][: part.span.start].rpartition(b"\n")[2]
        if line.strip():
            raise DoesNotApply
        end = slice(part.span.stop, part.span.stop)
        return self.put(f"add {part.kind}", path, end, b"\n" + line + added)

    def remove_part(self, subject):
        path, part = self.part(subject)
        return self.put(f"remove {part.kind}", path, part.span, b"")

    def replace_part(self, subject):
        path, part = self.part(subject)
        content, other = self.part_like(path, part)
        return self.put(f"replace {part.kind}", path, part.span, content[other.span])

    def rename_part(self, subject):
        path, part = self.part(subject)
        span = self.pick(part.names[:1])
        name = self.name_like(path, self.files[path][span])
        return self.put(f"rename {part.kind}", path, span, name)

    def change_a_name_in_part(self, subject):
        path, part = self.part(subject)
        span = self.pick(part.names)
        name = self.name_like(path, self.files[path][span])
        return self.put(f"change a name in {part.kind}", path, span, name)

    def rename_everywhere(self, subject):
        path, part = self.part(subject)
        old = self.files[path][self.pick(part.names[:1])]
        for each in self.paths(subject):
            self.files[each] = re.sub(rb"\b%s\b" % re.escape(old), rb"\g<0>2", self.files[each])
        return f"rename {old!r} in all {subject}"

    def move_lines_down(self, subject):
        path, part = self.part(subject)
        start = self.files[path].rfind(b"\n", 0, part.span.start) + 1
        return self.put("add empty lines", path, slice(start, start), b"\n\n")

    def break_syntax(self, subject):
        path, part = self.part(subject)
        start = self.chance.randrange(part.span.start, part.span.stop)
        end = self.pick([start, len(self.files[path])])
        return self.put(
            "break syntax", path, slice(start, end), self.pick([b"(", b"}", b'"', b"<"])
        )

    def revert_file(self, subject):
        edited = [
            p for p in self.paths(subject) if self.originals.get(p) not in (None, self.files[p])
        ]
        path = self.pick(edited)
        self.files[path] = self.originals[path]
        return f"revert {path}"

    def copy_file(self, subject):
        path = self.pick(self.paths(subject))
        self.files[copy := self.path_like(path)] = self.files[path]
        return f"copy {path} to {copy}"

    def move_file(self, subject):
        path = self.pick(self.paths(subject))
        moved = self.path_like(path)
        self.files[moved] = self.files.pop(path)
        return f"move {path} to {moved}"

    def rename_folder(self, subject):
        folder = self.pick([p for p in self.paths(subject) if "/" in p]).rpartition("/")[0]
        for path in [path for path in self.files if path.startswith(f"{folder}/")]:
            self.files[f"{folder}2{path.removeprefix(folder)}"] = self.files.pop(path)
        return f"rename {folder}/ to {folder}2/"

    def delete_file(self, subject):
        # One file stays, so that every later change finds something to work on.
        del self.files[path := self.pick(self.paths(subject)[1:])]
        return f"delete {path}"

    def restore_file(self, subject):
        gone = [p for p in self.originals if subject_of(p) == subject and p not in self.files]
        path = self.pick(gone)
        self.files[path] = self.originals[path]
        return f"restore {path}"

    def pick(self, choices):
        if not choices:
            raise DoesNotApply
        return self.chance.choice(choices)

    def paths(self, subject):
        return [path for path in self.files if subject_of(path) == subject]

    def parts(self, subject, paths):
        return [(path, part) for path in paths for part in parts_of(subject, self.files[path])]

    def part(self, subject):
        """The kind is drawn first, so that bases are changed as often as statements."""
        parts = self.parts(subject, self.paths(subject))
        kind = self.pick(sorted({part.kind for _, part in parts}))
        return self.pick([(path, part) for path, part in parts if part.kind == kind])

    def parts_near(self, path):
        """Those of the file, whose names are in scope, or else those of its whole subject."""
        subject = subject_of(path)
        return self.parts(subject, self.pick([[path], self.paths(subject)]))

    def part_like(self, path, part):
        alike = [(self.files[p], x) for p, x in self.parts_near(path) if x.shape == part.shape]
        return self.pick(alike)

    def name_like(self, path, name):
        """Mostly a name that is in use, since a new one changes little elsewhere."""
        names = [self.files[p][span] for p, part in self.parts_near(path) for span in part.names]
        alike = sorted({other for other in names if other[:1].isupper() == name[:1].isupper()})
        return name + b"2" if self.chance.random() < 0.25 else self.pick(alike)

    def path_like(self, path):
        """A free path, of one file's folder and another's name, so that imports may find it."""
        others = self.paths(subject_of(path))
        folder = self.pick([path, self.pick(others)]).rpartition("/")[0]
        name = self.pick([path, self.pick(others)]).rpartition("/")[2]
        free = f"{folder}/{self.pick(['', 'a_'])}{name}".lstrip("/")
        if free in self.files or subject_of(free) != subject_of(path):
            raise DoesNotApply
        return free

    def put(self, what, path, span, new):
        content = self.files[path]
        self.files[path] = content[: span.start] + new + content[span.stop :]
        line = content.count(b"\n", 0, span.start) + 1
        return f"{what} at {path}:{line}: {content[span][:80]!r} becomes {new[:80]!r}"


OF_PARTS = [
    Editor.add_part,
    Editor.remove_part,
    Editor.replace_part,
    Editor.rename_part,
    Editor.change_a_name_in_part,
]
OF_CONTENT = [
    *OF_PARTS * 4,
    Editor.rename_everywhere,
    Editor.move_lines_down,
    Editor.break_syntax,
    Editor.revert_file,
]
OF_FILES = [
    Editor.copy_file,
    Editor.move_file,
    Editor.rename_folder,
    Editor.delete_file,
    Editor.restore_file,
]
