models:
  - name: gimbal_nodes
    description: One row per node, with the label and the properties that Cypher and the exports give it.
    columns:
      - name: id
        description: The id in `kb_nodes`. A document has that of its Doc.
      - name: label
        description: Gimbal's name for the node's type, or else codekb's.
      - name: name
        description: The bare name.
      - name: full_name
        description: The name with its module or namespace.
      - name: kind
        description: Such as function or class.
      - name: repo
        description: The repository's name.
      - name: path
        description: The path within the repository. For a Repository, its folder on disk.
      - name: language
        description: The language of a file or symbol.
      - name: line_start
        description: The first line.
      - name: line_end
        description: The last line.
      - name: byte_start
        description: Where a symbol or section starts in its file.
      - name: byte_end
        description: Where it ends.
      - name: module
        description: The Odoo module that holds it.
      - name: edit_policy
        description: Whether it may be edited.
      - name: is_current
        description: False for a past state of a file or symbol.
      - name: is_test
        description: Whether it is test code.
      - name: heading
        description: A section's heading.
      - name: version
        description: A version's number, a project's own version, or the one in which a package is required.
      - name: dev
        description: Whether a package is required for development alone.
      - name: optional
        description: Whether a package is optional.
      - name: signature
        description: A symbol's declaration without its body.
      - name: visibility
        description: Such as public or private.
      - name: doc
        description: A symbol's documentation.
      - name: level
        description: The level of a section's heading.
      - name: title
        description: The title of a document, page or paper.
      - name: format
        description: A document's format.
      - name: extension
        description: A file's extension.
      - name: size_bytes
        description: A file's size.
      - name: hash
        description: A hash of its text.
      - name: url
        description: The URL of a repository, owner, site, page, paper or route.
      - name: default_branch
        description: A repository's main branch.
      - name: owner
        description: The name of a repository's owner.
      - name: topics
        description: A repository's topics.
      - name: languages
        description: Each language's share of a repository, in percent.
      - name: type
        description: Whether an owner is a user or an organization.
      - name: registry
        description: The registry of a package.
      - name: tag
        description: A version's tag.
      - name: commit
        description: The commit of a version or a past state.
      - name: released_at
        description: When a version was tagged or committed.
      - name: crawled_at
        description: When a site was last crawled.
      - name: fetched_at
        description: When a page was fetched.
      - name: page_type
        description: What kind of page it is.
      - name: authors
        description: A paper's authors.
      - name: published_date
        description: When a paper was published.
      - name: doi
        description: A paper's DOI.
      - name: arxiv_id
        description: A paper's arXiv id.
      - name: content
        description: The text of a symbol or section.
      - name: attrs
        description: All of the node's `attrs`, as JSON text.

  - name: gimbal_edges
    description: One row per edge between two of `gimbal_nodes`.
    columns:
      - name: src_id
        description: The source, in `gimbal_nodes`.
      - name: dst_id
        description: The target.
      - name: type
        description: Gimbal's name for the edge's type, or else codekb's.
      - name: src_label
        description: The source's label.
      - name: dst_label
        description: The target's label.
      - name: order
        description: A child's position in its parent.
      - name: lines
        description: The lines of the calls or uses.
      - name: version
        description: The version in which a package is required.
      - name: dev
        description: Whether it is required for development alone.
      - name: optional
        description: Whether it is optional.
      - name: replaced_at
        description: When a version or a state was replaced.
      - name: commit
        description: The commit that replaced it, or at which a branch began.
      - name: attrs
        description: All of the edge's `attrs`, as JSON text.

  - name: gimbal_pairs
    description: One row per edge type and pair of labels, whether or not this graph has such an edge.
    columns:
      - name: type
        description: The edge's type.
      - name: src_label
        description: A label that its source may have.
      - name: dst_label
        description: A label that its target may then have.
