"""DeepDesign: the matching algorithm of Murolo and Norrie, by structure and visual cues."""
