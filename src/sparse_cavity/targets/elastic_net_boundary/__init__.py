"""The boundary of Elastic Net, printed and corrected, against simulation."""
