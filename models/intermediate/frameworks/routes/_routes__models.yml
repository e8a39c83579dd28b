models:
  - name: int_route_uses
    description: One row per use that a rule on routes asks for, with its URLs, methods and routers.
  - name: int_routes_declared
    description: One row per call or decorator that declares a route, and URL that it gives.
  - name: int_routes_of_classes
    description: One row per route whose handler is a class, and action of that class that it leads to.
  - name: int_route_controllers
    description: One row per class that gives its methods a prefix or makes them routes, and prefix.
  - name: int_routes_unmounted
    description: One row per route, with its URL within its own router.
  - name: int_routes_mounted
    description: One row per route and chain of routers that leads to it, with its whole URL and name.
  - name: int_next_routes
    description: One row per function that a route file or an API page of Next.js exports.
  - name: int_routes
    description: One row per Route node. It has no lines, so that moving code changes nothing.
  - name: int_route_nodes
    description: The Route nodes.
  - name: int_route_actions
    description: One row per route whose handler is a class, and action that the framework would look for in it.
  - name: int_requests_written
    description: One row per request that is sent with a library's client, and URL or route's name that it may have.
  - name: int_requests_wrapped
    description: One row per call that gives a path to a function which sends a request, or which may do so.
  - name: int_request_candidates
    description: One row per request and route whose URL or name it fits.
  - name: int_requests_placed
    description: One row per matched request, with its line and the symbol that sends it.
  - name: int_requests
    description: One row per HTTP request in code, and URL or route's name that it may have.
  - name: int_requests_matched
    description: One row per such request, with the routes that fit it best, or the reason for no edge.
  - name: int_route_edges
    description: The edges from and to routes.
  - name: int_requests_unresolved
    description: The rows of `kb_unresolved` for requests that lead to no one route.
  - name: int_rule_missing_route
    description: One row per request to this application's own URL, or route's name, that no route has.
  - name: int_listed_routes_imported
    description: One row per route that a file spells out, and per chain of files that import it, with their prefixes.
  - name: int_listed_controllers
    description: One row per file of routes and name of a controller in it, with the class that it means.
  - name: int_listed_routes
    description: One row per route of Laravel, Symfony or Rails and name that it has, with its handler and its hooks.
