"""Each thing that the site can do to its data, for sockets, pages, the admin and jobs alike."""
