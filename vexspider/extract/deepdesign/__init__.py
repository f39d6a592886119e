"""DeepDesign: Murolo and Norrie, "Revisiting Web Data Extraction Using In-Browser Structural Analysis and Visual Cues"."""
