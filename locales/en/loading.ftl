# While the page is being downloaded. The build puts these in the page's script.
loading-engine = Loading the simulator…
loading-progress = Downloaded so far
loading-kept = Got it. That happens as soon as the simulator is here.
loading-no-folder = Drop the folder again once the simulator is here.
loading-not-carried-out = Not all that you did while the page was loading was carried out, as the board had changed.
