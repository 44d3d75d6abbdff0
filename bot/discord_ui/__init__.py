"""The Discord interface. Imports point one way: runtime, then features, then kit."""
