"""What reading a save may raise, once somebody has changed it by hand."""

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
