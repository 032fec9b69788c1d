"""Rules and cases in, typed values out. Callers put a question from questions.py or games.py."""
