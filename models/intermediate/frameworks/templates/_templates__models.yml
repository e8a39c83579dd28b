models:
  - name: int_view_templates
    description: One row per class that derives from a generic view, and name of its template.
  - name: int_template_names
    description: One row per call, view or tag, and name of a template that it asks for.
  - name: int_template_links
    description: One row per such name, with the file that it means or the `reason` that there is none.
