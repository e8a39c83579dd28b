models:
  - name: int_framework_terms
    description: One row per term, with the declaration or the library's name that it resolves to.
  - name: int_framework_flows
    description: One row per step by which a value goes from one term to another, and what that adds to a library's name.
  - name: int_framework_values
    description: One row per term and value that it may have, which is a literal or something of a library's.
  - name: int_framework_texts
    description: One row per string, with its constants filled in and a hole for each piece that is unknown.
  - name: int_framework_uses
    description: One row per use of a library's name and rule that asks for it.
    columns:
      - {name: rule, description: "The framework and the role, as in `flask.route`."}
      - {name: library, description: "The name in full, as in `flask.Blueprint().route`."}
      - {name: object_id, description: "What the call makes, by which the arguments of other uses name it."}
      - {name: node_id, description: "The symbol that is decorated, derived or typed, or in which the call stands. Else the file."}
      - {name: parent_id, description: The symbol around that one.}
  - name: int_framework_arguments
    description: One row per use, parameter of its rule, item of a list or an object, and value that the item may have.
    columns:
      - {name: parameter, description: "The rule's name for it. `receiver` is what a method is called on."}
      - {name: position, description: The order of the parameter's items.}
      - {name: key, description: "The keys that lead to it within an object, with dots between them."}
      - {name: text, description: "A string with `{}` for each unknown piece, or a number or a boolean in lower case."}
      - {name: name, description: "The last name that is written, as `GET` in `RequestMethod.GET`."}
      - {name: node_id, description: The symbol that it names.}
      - {name: role, description: "That symbol's role, such as `function`, `type` or `value`, or else `closure`."}
      - {name: type_id, description: The symbol of its type.}
      - {name: library, description: Its name in a library.}
      - {name: object_id, description: The call that made it.}
      - {name: holder_id, description: "The first variable, decorated function or derived class that it was reached through."}
  - name: int_framework_classes
    description: One row per class and library's name that it derives from, at any depth.
  - name: int_framework_constants
    description: One row per variable or field and string that it holds.
  - name: int_framework_members
    description: One row per class and member, own or inherited. Of namesakes, the lowest `position` wins.
