"""Where each repository comes from, by its settings and its git remotes. No remote is contacted."""

from typing import TYPE_CHECKING

from codekb_extract.files import git
from codekb_extract.files.plan import Plan, Repository
from codekb_extract.subjects.packages.tables import Origin
from codekb_extract.subjects.packages.urls import repository_url

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run

USUAL_BRANCHES = ("main", "master", "trunk")


def collect(run: "Run") -> None:
    for repository in run.plan.repositories:
        run.add(origin_of(repository))


def state(plan: Plan) -> str:
    return repr([origin_of(repository) for repository in plan.repositories])


def origin_of(repository: Repository) -> Origin:
    root, settings = repository.root, repository.settings
    url = upstream = None
    if repository.in_git:
        url = git.origin_url(root)
        upstream = git.ask(root, "config", "--get", "remote.upstream.url")
    return Origin(
        repo=repository.name,
        url=repository_url(settings.url or url),
        default_branch=default_branch(repository),
        owner=settings.owner,
        owner_type=settings.owner_type,
        topics=settings.topics,
        forked_from=repository_url(settings.forked_from or upstream),
    )


def default_branch(repository: Repository) -> str | None:
    """The setting, else origin's HEAD, else a branch of a usual name, else the current one."""
    if repository.settings.default_branch or not repository.in_git:
        return repository.settings.default_branch
    root = repository.root
    if head := git.ask(root, "symbolic-ref", "-q", "refs/remotes/origin/HEAD"):
        return head.removeprefix("refs/remotes/origin/")
    patterns = [f"refs/heads/{name}" for name in USUAL_BRANCHES]
    usual = git.ask(root, "for-each-ref", "--count=1", "--format=%(refname:lstrip=2)", *patterns)
    return usual or git.ask(root, "branch", "--show-current") or None
